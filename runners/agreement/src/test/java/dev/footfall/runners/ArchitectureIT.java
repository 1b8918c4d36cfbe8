package dev.footfall.runners;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between modules, as docs/architecture.md draws them. */
class ArchitectureIT {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importPaths(
              Stream.of(
                      "transforms",
                      "engine",
                      "analytics",
                      "snowplow",
                      "ingest",
                      "products",
                      "serving",
                      "options",
                      "pipelines",
                      "testing",
                      "examples",
                      "runners/direct",
                      "runners/flink",
                      "runners/spark")
                  .map(name -> Path.of(System.getProperty("footfall.root"), name, "target/classes"))
                  .toList());

  /** Maven holds the other arrows. Its test scope would let the oracle see the product. */
  @Test
  void theOracleSharesNoCodeWithTheProduct() {
    noClasses()
        .that()
        .resideInAPackage("dev.footfall.testing..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.footfall..").and(not(resideInAPackage("dev.footfall.testing.."))))
        .check(CLASSES);
  }

  @Test
  void theLibraryHasNoKafka() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "org.apache.beam.sdk.io.kafka..")
        .check(
            new ClassFileImporter()
                .importPath(
                    Path.of(System.getProperty("footfall.root"), "transforms/target/classes")));
  }

  /**
   * Public classes cannot move, so two kinds of arrow are let be: from one to the internal packages
   * below its own, which use its neighbours; and those of the two classes named here.
   */
  @Test
  void packagesFormNoCycle() {
    slices()
        .assignedFrom(
            new SliceAssignment() {
              @Override
              public SliceIdentifier getIdentifierOf(JavaClass type) {
                return SliceIdentifier.of(type.getPackageName().replaceFirst("\\.internal$", ""));
              }

              @Override
              public String getDescription() {
                return "packages, each with its internal one";
              }
            })
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            resideInAPackage("dev.footfall.snowplow"),
            resideInAPackage("dev.footfall.snowplow.internal.."))
        .ignoreDependency(
            resideInAPackage("dev.footfall.testing"),
            resideInAPackage("dev.footfall.testing.internal.."))
        .ignoreDependency(nameMatching("dev.footfall.source.ReadEvents.*"), alwaysTrue())
        .ignoreDependency(alwaysTrue(), nameMatching("dev.footfall.source.UnusableInputException"))
        .check(CLASSES);
  }

  @Test
  void oneClassPublishesStagedFiles() {
    noClasses()
        .that()
        .doNotHaveSimpleName("StagedFiles")
        .and()
        .resideOutsideOfPackage("dev.footfall.storage..")
        .should()
        .callMethod(
            "dev.footfall.storage.internal.Storage", "move", "java.lang.String", "java.lang.String")
        .check(CLASSES);
  }

  @Test
  void onlyTheRunnersKnowAnEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.footfall.runners..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.beam.runners..", "org.apache.flink..", "org.apache.spark..")
        .check(CLASSES);
  }

  @Test
  void theCoprocessorNeedsOnlyWhatItsJarAndHBaseHold() {
    String own = "dev.footfall.serving.internal.sketch";
    noClasses()
        .that()
        .resideInAPackage(own)
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(
            own,
            "java..",
            "org.apache.datasketches..",
            "org.apache.hadoop.hbase..",
            "org.jspecify..")
        .check(CLASSES);
  }

  @Test
  void rulesArePlainJava() {
    noClasses()
        .that()
        .implement("dev.footfall.fold.Fold")
        .or()
        .implement("dev.footfall.fold.Rule")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(CLASSES);
  }

  @Test
  void theExampleNeedsNothingInternal() {
    noClasses()
        .that()
        .resideInAPackage("dev.footfall.examples..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.footfall..internal..")
        .check(CLASSES);
  }

  @Test
  void publicSignaturesNameNothingInternal() {
    List<String> leaks = new ArrayList<>();
    for (JavaClass type : CLASSES) {
      if (isPromised(type)) {
        for (JavaMember member : type.getMembers()) {
          if (member.getModifiers().contains(JavaModifier.PUBLIC)
              && member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureIT::isInternal)) {
            leaks.add(member.getFullName());
          }
        }
      }
    }
    assertThat(leaks, empty());
  }

  private static boolean isPromised(JavaClass type) {
    return !isInternal(type)
        && type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureIT::isPromised).orElse(true);
  }

  private static boolean isInternal(JavaClass type) {
    return type.getPackageName().matches("dev\\.footfall\\..*\\binternal\\b.*");
  }
}

package dev.footfall.runners;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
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

  @Test
  void modulesUseOnlyThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("runners")
        .definedBy("dev.footfall.runners..")
        .layer("pipelines")
        .definedBy("dev.footfall.pipelines..")
        .layer("options")
        .definedBy("dev.footfall.options..")
        .layer("testing")
        .definedBy("dev.footfall.testing..")
        .layer("serving")
        .definedBy("dev.footfall.serving..")
        .layer("snowplow")
        .definedBy("dev.footfall.snowplow..")
        .layer("ingest")
        .definedBy("dev.footfall.ingest..")
        .layer("products")
        .definedBy("dev.footfall.products..")
        .layer("transforms")
        .definedBy(
            resideInAPackage("dev.footfall..")
                .and(
                    not(
                        resideInAnyPackage(
                            "..runners..",
                            "dev.footfall.serving..",
                            "dev.footfall.snowplow..",
                            "dev.footfall.ingest..",
                            "dev.footfall.products..",
                            "..pipelines..",
                            "..options..",
                            "..testing..",
                            "..examples.."))))
        .whereLayer("serving")
        .mayOnlyAccessLayers("pipelines", "options", "transforms")
        .whereLayer("pipelines")
        .mayOnlyAccessLayers("options", "snowplow", "ingest", "products", "transforms")
        .whereLayer("options")
        .mayOnlyAccessLayers("snowplow", "ingest", "products", "transforms")
        .whereLayer("snowplow")
        .mayOnlyAccessLayers("transforms")
        .whereLayer("ingest")
        .mayOnlyAccessLayers("transforms")
        .whereLayer("products")
        .mayOnlyAccessLayers("transforms")
        .whereLayer("transforms")
        .mayNotAccessAnyLayer()
        .whereLayer("testing")
        .mayNotAccessAnyLayer()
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

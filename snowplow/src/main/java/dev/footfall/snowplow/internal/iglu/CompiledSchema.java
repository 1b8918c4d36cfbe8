package dev.footfall.snowplow.internal.iglu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.AnnotationKeyword;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Format;
import com.networknt.schema.JsonMetaSchema;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.PathType;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.ValidationMessage;
import com.networknt.schema.resource.DisallowSchemaLoader;
import dev.footfall.snowplow.internal.bad.Refusal;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A schema, read as JSON Schema draft 4. No reference in it is ever fetched. */
final class CompiledSchema {
  private static final int MOST_REPORTS = 20;
  private static final JsonMetaSchema DRAFT_4 =
      JsonMetaSchema.builder(JsonMetaSchema.getV4())
          .format(new LenientUri())
          .unknownKeywordFactory((keyword, context) -> new AnnotationKeyword(keyword))
          .build();
  private static final JsonSchemaFactory FACTORY =
      JsonSchemaFactory.builder()
          .defaultMetaSchemaIri(DRAFT_4.getIri())
          .metaSchema(DRAFT_4)
          .enableSchemaCache(false)
          .schemaLoaders(loaders -> loaders.add(DisallowSchemaLoader.getInstance()))
          .build();
  private static final SchemaValidatorsConfig CONFIG =
      SchemaValidatorsConfig.builder()
          .pathType(PathType.LEGACY)
          .locale(Locale.ENGLISH)
          .formatAssertionsEnabled(true)
          .build();

  private final SchemaKey key;
  private final JsonSchema schema;

  private CompiledSchema(SchemaKey key, JsonSchema schema) {
    this.key = key;
    this.schema = schema;
  }

  static CompiledSchema of(SchemaKey key, JsonNode json) throws Refusal {
    if (!(json instanceof ObjectNode object)) {
      throw IgluErrors.invalidSchema(key, "a schema must be an object");
    }
    try {
      JsonSchema schema =
          FACTORY.getSchema(object.<ObjectNode>without(List.of("$schema", "self", "id")), CONFIG);
      schema.initializeValidators();
      return new CompiledSchema(key, schema);
    } catch (RuntimeException e) {
      throw IgluErrors.invalidSchema(key, String.valueOf(e.getMessage()));
    }
  }

  void check(JsonNode data) throws Refusal {
    Set<ValidationMessage> faults;
    try {
      faults = schema.validate(data);
    } catch (RuntimeException e) {
      throw IgluErrors.invalidSchema(key, String.valueOf(e.getMessage()));
    } catch (StackOverflowError e) {
      throw IgluErrors.invalidSchema(
          key, "a reference or a pattern recurses too deeply on this data");
    }
    if (!faults.isEmpty()) {
      throw IgluErrors.invalidData(
          key,
          faults.stream()
              .limit(MOST_REPORTS)
              .map(
                  fault ->
                      IgluErrors.report(
                          fault.getInstanceLocation().toString(),
                          fault.getType(),
                          fault.getError()))
              .toList());
    }
  }

  /** Pages' real addresses hold characters that RFC 3986 forbids, and Snowplow lets them pass. */
  private static final class LenientUri implements Format {
    private static final Pattern URI = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*:|//)\\S*");

    @Override
    public String getName() {
      return "uri";
    }

    @Override
    public String getMessageKey() {
      return "format.uri";
    }

    @Override
    public boolean matches(ExecutionContext context, String value) {
      return URI.matcher(value).matches();
    }
  }
}

#include "mir/model/parse_fields.h"

#include "base/limits.h"

#include <yaml.h>

// Rewrites what LLVM's YAML reader takes and libyaml does not, keeping every line where it is.
typedef struct {
  GString *out;
  int depth;   // of brackets
  int list_in; // the depth at which a block sequence is being turned into a flow sequence, or 0
  char quote;  // the one that is open, perhaps since an earlier line, or 0
} Standardiser;

// llc prints `fwdArgRegs` as a block sequence inside a flow mapping.
static void standardise_in_flow(Standardiser *state, const char *c, bool starts_word) {
  if (*c == '-' && starts_word && c[1] == ' ') {
    g_string_append_c(state->out, state->list_in ? ',' : '[');
    state->list_in = state->depth;
    return;
  }
  if (state->list_in == state->depth && strchr(",}]", *c)) {
    g_string_append_c(state->out, ']');
    state->list_in = 0;
  }
  state->depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
  g_string_append_c(state->out, *c);
  if (*c == ':' && (c[1] == '[' || c[1] == '{'))
    g_string_append_c(state->out, ' ');
}

static void standardise_line(Standardiser *state, Text line) {
  Text content = text_skip_blanks(line);
  for (const char *c = line.start; c < content.start; c++)
    g_string_append_c(state->out, ' ');
  for (const char *c = content.start; c < content.end; c++) {
    bool starts_word = c == content.start || strchr(" \t,[{", c[-1]);
    if (state->quote) {
      bool escapes = *c == (state->quote == '"' ? '\\' : '\'') && c + 1 < content.end &&
                     (state->quote == '"' || c[1] == '\'');
      if (escapes)
        g_string_append_c(state->out, *c++);
      else if (*c == state->quote)
        state->quote = 0;
    } else if (starts_word && *c == '#') {
      break; // a comment may hold any bytes
    } else if (starts_word && (*c == '\'' || *c == '"')) {
      state->quote = *c;
    } else if (state->depth > 0) {
      standardise_in_flow(state, c, starts_word);
      continue;
    } else if (starts_word && (*c == '{' || *c == '[')) {
      state->depth++;
    }
    // libyaml takes no tab after a list's dash.
    bool after_dash =
        *c == '\t' && !state->quote && content.start + strspn(content.start, "- \t") > c;
    g_string_append_c(state->out, after_dash ? ' ' : *c);
  }
}

static GString *standardise(Document document) {
  Standardiser state = {.out = g_string_new(NULL)};
  for (Text line; next_line(&document.text, &line); g_string_append_c(state.out, '\n'))
    if (line.start < document.skipped.start || line.start >= document.skipped.end)
      standardise_line(&state, line);
  return state.out;
}

typedef struct {
  Arena *arena;
  const Source *source;
  Document document;
  GError **error;
  yaml_parser_t yaml;
  yaml_event_t event;
} Reader;

static bool fail_at(const Reader *reader, yaml_mark_t mark, const char *cause) {
  Text rest = reader->document.text;
  Text line = {rest.start, rest.start};
  for (size_t i = 0; i <= mark.line && next_line(&rest, &line);)
    i++;
  // libyaml counts characters, not bytes.
  const char *at = line.start;
  for (size_t i = 0; i < mark.column && at < line.end; i++)
    at = g_utf8_next_char(at);
  return source_fail(reader->source, MIN(at, line.end), reader->error, "%s", cause);
}

static bool advance(Reader *reader) {
  yaml_event_delete(&reader->event);
  return yaml_parser_parse(&reader->yaml, &reader->event) ||
         fail_at(reader, reader->yaml.problem_mark, reader->yaml.problem);
}

static const Phrase *scalar(const Reader *reader) {
  const char *text = (const char *)reader->event.data.scalar.value;
  const Phrase *phrase = intern(reader->arena, text);
  if (phrase->kind != TOKEN_BLOCK && phrase->kind != TOKEN_STACK)
    return phrase;
  Token token = {phrase->kind, false, {text, text + phrase->length}};
  return intern_tokens(reader->arena, &token, 1, true);
}

// NOLINTBEGIN(misc-no-recursion): at most MAX_FIELD_DEPTH deep.
static const Node *read_node(Reader *reader, const Phrase *key, size_t depth);

static const Node *read_children(Reader *reader, const Node *node, size_t depth) {
  g_autoptr(GPtrArray) children = g_ptr_array_new();
  while (advance(reader)) {
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT)
      return node_with_children(reader->arena, node, children);
    const Phrase *key = NULL;
    if (node->kind == NODE_MAPPING) {
      if (type != YAML_SCALAR_EVENT) {
        fail_at(reader, reader->event.start_mark, "expected a key");
        break;
      }
      key = scalar(reader);
      if (!advance(reader))
        break;
    }
    const Node *child = read_node(reader, key, depth + 1);
    if (!child)
      break;
    g_ptr_array_add(children, (void *)child);
  }
  return NULL;
}

static const Node *read_node(Reader *reader, const Phrase *key, size_t depth) {
  const yaml_event_t *event = &reader->event;
  Node node = {.key = key, .line = reader->document.line + (uint32_t)event->start_mark.line};
  if (depth > MAX_FIELD_DEPTH) {
    fail_at(reader, event->start_mark, "fields are nested deeper than the limit");
    return NULL;
  }
  switch (event->type) {
  case YAML_SCALAR_EVENT:
    node.value = scalar(reader);
    node.quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    return node_new(reader->arena, node);
  case YAML_SEQUENCE_START_EVENT:
    node.kind = NODE_SEQUENCE;
    node.flow = event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    return read_children(reader, &node, depth);
  case YAML_MAPPING_START_EVENT:
    node.kind = NODE_MAPPING;
    node.flow = event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    return read_children(reader, &node, depth);
  default:
    fail_at(reader, event->start_mark, "expected a value");
    return NULL;
  }
}
// NOLINTEND(misc-no-recursion)

static const Node *read_document(Reader *reader) {
  do
    if (!advance(reader))
      return NULL;
  while (reader->event.type == YAML_STREAM_START_EVENT ||
         reader->event.type == YAML_DOCUMENT_START_EVENT);
  if (reader->event.type != YAML_MAPPING_START_EVENT) {
    fail_at(reader, reader->event.start_mark,
            "expected a machine function, which starts with 'name:'");
    return NULL;
  }
  const Node *root = read_node(reader, NULL, 0);
  return root && advance(reader) && advance(reader) ? root : NULL;
}

const Node *parse_fields(Arena *arena, const Source *source, Document document, GError **error) {
  g_autoptr(GString) text = standardise(document);
  const char *invalid = NULL;
  Reader reader = {.arena = arena, .source = source, .document = document, .error = error};
  if (!g_utf8_validate_len(text->str, text->len, &invalid)) {
    yaml_mark_t mark = {0};
    for (const char *c = text->str; c < invalid; c = g_utf8_next_char(c))
      mark = *c == '\n' ? (yaml_mark_t){0, mark.line + 1, 0}
                        : (yaml_mark_t){0, mark.line, mark.column + 1};
    fail_at(&reader, mark, "this field is not valid UTF-8");
    return NULL;
  }
  yaml_parser_initialize(&reader.yaml);
  yaml_parser_set_input_string(&reader.yaml, (const unsigned char *)text->str, text->len);
  const Node *root = read_document(&reader);
  yaml_event_delete(&reader.event);
  yaml_parser_delete(&reader.yaml);
  return root;
}

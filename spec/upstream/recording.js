// What the recording script and the stand-in server share.
const { createHash } = require('node:crypto');
const { cpSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const DEMO = join(__dirname, '../../examples/demo');
const FIXTURE = join(__dirname, 'fixtures/servers.json.gz');

/** Names a call. Of a picture only the header counts, since the rest depends on the version of zlib. */
function keyOf(method, path, body) {
  const text = body.toString().replace(/(;base64,.{40})[^"]*/g, '$1');
  return `${method} ${path} ${createHash('sha1').update(text).digest('hex').slice(0, 12)}`;
}

const VISION_TOKENS = ['<|vision_start|>', '<|vision_end|>', '<|image_pad|>', '<|video_pad|>'];
const VISION_TEMPLATE = `{%- for m in messages %}<|im_start|>{{ m.role }}
{% if m.content is string %}{{ m.content }}{% else %}{% for part in m.content or [] %}
{%- if part.type == 'image' %}<|vision_start|><|image_pad|><|vision_end|>{% else %}{{ part.text }}{% endif %}
{%- endfor %}{% endif %}<|im_end|>
{% endfor %}`;

function filesOf(model) {
  const read = (name) => JSON.parse(readFileSync(join(DEMO, name), 'utf8'));
  if (model === 'text') {
    return {
      'config.json': { ...read('config.json'), architectures: ['LlamaForCausalLM'], model_type: 'llama' },
      // With this class, vLLM's Python server splits text otherwise than tokenizer.json says, and its Rust server does not.
      'tokenizer_config.json': { ...read('tokenizer_config.json'), tokenizer_class: 'GPT2Tokenizer' },
    };
  }
  const tokenizer = read('tokenizer.json');
  tokenizer.added_tokens.push(
    ...VISION_TOKENS.map((content, at) => ({ ...tokenizer.added_tokens[0], id: 1000 + at, content })),
  );
  const sizes = { patch_size: 14, temporal_patch_size: 2, min_pixels: 3136, max_pixels: 1003520, merge_size: 2 };
  return {
    'tokenizer.json': tokenizer,
    'chat_template.jinja': VISION_TEMPLATE,
    'preprocessor_config.json': { ...sizes, image_processor_type: 'Qwen2VLImageProcessor' },
    'config.json': {
      architectures: ['Qwen2_5_VLForConditionalGeneration'],
      model_type: 'qwen2_5_vl',
      max_position_embeddings: 8192,
      vocab_size: 1004,
      rope_scaling: { type: 'mrope', mrope_section: [16, 24, 24] },
      vision_config: { patch_size: 14, spatial_merge_size: 2 },
      vision_start_token_id: 1000,
      vision_end_token_id: 1001,
      image_token_id: 1002,
      video_token_id: 1003,
    },
  };
}

/** Writes the model `text` or `vision`, both made of the demo model, and gives its folder. */
function layOut(parent, model) {
  const folder = join(parent, model);
  mkdirSync(folder, { recursive: true });
  cpSync(DEMO, folder, { recursive: true });
  for (const [name, content] of Object.entries(filesOf(model)))
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return folder;
}

/** The parts of a reply that have to equal the server's. */
function essenceOf(reply) {
  const [{ tokens, token_ids, features, prompt, input_tokens }] = [reply].flat();
  return { ids: tokens ?? token_ids, places: features?.mm_placeholders, prompt, count: input_tokens };
}

module.exports = { FIXTURE, essenceOf, keyOf, layOut };

import type { ChatConfig } from '../chat';
import type { ModelFiles } from '../files';
import { isRecord } from '../options';
import { brokenFile, type Config, readConfig, readText } from './config-file';
import { overridingTemplates, vllmTemplates } from './model-types.generated.json';

type Named = Map<string, string>;

function templateFiles(files: ModelFiles): Named {
  const named: Named = new Map();
  for (const file of Object.keys(files.contents)) {
    const name =
      file === 'chat_template.jinja' ? 'default' : /^additional_chat_templates\/(.+)\.jinja$/.exec(file)?.[1];
    if (name) named.set(name, readText(files, file).replace(/\r\n?/g, '\n'));
  }
  return named;
}

function savedEntries(saved: unknown): unknown[][] {
  if (Array.isArray(saved)) return saved.map((entry) => (isRecord(entry) ? [entry.name, entry.template] : []));
  return isRecord(saved) ? Object.entries(saved) : [['default', saved]];
}

/** `chat_template` is one template, a list of `{name, template}`, or an object of templates by name. */
function savedTemplates({ chat_template: saved }: Config, file: string): Named {
  const named: Named = new Map();
  for (const [name, template] of saved == null ? [] : savedEntries(saved)) {
    if (typeof name !== 'string' || typeof template !== 'string') {
      throw brokenFile(file, 'has a chat_template that is neither text nor a list of named templates');
    }
    named.set(name, template);
  }
  return named;
}

const plain = (named: Named) => named.get('default') ?? null;
const withTools = (named: Named) => named.get('tool_use') ?? plain(named);

type Templates = Pick<ChatConfig, 'templates' | 'namedTemplates' | 'vllmHasTemplate'>;

function ownTemplates(files: ModelFiles, tokenizerConfig: Config): Templates {
  const inFiles = templateFiles(files);
  if (inFiles.size > 0) {
    return { templates: { plain: plain(inFiles), withTools: withTools(inFiles) }, namedTemplates: inFiles };
  }
  const ofTokenizer = savedTemplates(tokenizerConfig, 'tokenizer_config.json');
  const ofProcessor = savedTemplates(readConfig(files, 'chat_template.json'), 'chat_template.json');
  return {
    // vLLM prefers the processor's template only for a chat without tools.
    templates: {
      plain: plain(ofProcessor) ?? plain(ofTokenizer),
      withTools: withTools(ofTokenizer) ?? withTools(ofProcessor),
    },
    namedTemplates: new Map([...ofProcessor, ...ofTokenizer]),
  };
}

/** A model has no template here where vLLM would use one of its own. */
export function findTemplates(files: ModelFiles, config: Config, tokenizerConfig: Config): Templates {
  const type = String(config.model_type);
  return {
    ...ownTemplates(files, tokenizerConfig),
    ...(overridingTemplates.includes(type) && { templates: { plain: null, withTools: null } }),
    vllmHasTemplate: vllmTemplates.includes(type),
  };
}

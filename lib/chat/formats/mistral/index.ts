import { missingFile } from '../../../files';
import { uncountableModel } from '../../../refusals';
import { requiredIds } from '../../../tokenizer/required-ids';
import type { ChatFormatFactory } from '../../format';
import { checkAssistant, checkChat } from './check';
import { shownSettings } from './settings';
import { joinTurns, orderResults, PARAGRAPH, readTurns, refusal, type Turn } from './turns';
import { Writer } from './writer';

const VERSIONS = [3, 7, 11, 13, 15];
const STEPS_PER_MESSAGE = 40;

const EMPTY_USER: Turn = { role: 'user', chunks: [], calls: [], callId: '' };

function unknownVersion(version?: number) {
  const cause = version
    ? `its version of Mistral's format is v${version}, and only v3 to v15 are known. Send a prompt`
    : `Mistral's format needs the model's own tokenizer file. Remove rebuildTokenizer: false, or set a chatTemplate`;
  return uncountableModel(`This model's chats cannot be counted here: ${cause}.`);
}

/** v3 has no system turn: the system messages open the last user turn, and a user turn must come first. */
function withoutSystemTurns(turns: Turn[], sent: Turn[]) {
  const system = sent.filter(({ role, chunks }) => role === 'system' && chunks.length > 0);
  const others = turns.filter(({ role }) => role !== 'system');
  return {
    systemPrompt: system.map(({ chunks }) => chunks.filter(Boolean).join(PARAGRAPH)).join(PARAGRAPH),
    turns: others[0]?.role === 'user' ? others : [EMPTY_USER, ...others],
  };
}

/** Chats as vLLM has `mistral_common` write them. */
export const mistralFormat: ChatFormatFactory = (config, tokenizer) => {
  const { mistral } = tokenizer;
  const controlId = requiredIds(tokenizer, (token) =>
    refusal(`needs ${token} for this chat, and the model's vocabulary lacks it`),
  );

  return {
    isFinished: true,
    render(conversation, budget) {
      if (mistral?.missingFile) throw missingFile(mistral.missingFile);
      if (!mistral || !VERSIONS.includes(mistral.version)) throw unknownVersion(mistral?.version);
      const { version } = mistral;
      budget.spend(STEPS_PER_MESSAGE * conversation.messages.length);
      const sent = readTurns(conversation);
      checkChat(conversation, sent, version);
      const settings = shownSettings(conversation, config, mistral);
      const joined = joinTurns(sent, version);
      const { turns, systemPrompt } =
        version < 7
          ? withoutSystemTurns(joined, sent)
          : { turns: version < 11 ? joined : orderResults(joined), systemPrompt: '' };

      const isUser = ({ role }: Turn) => role === 'user';
      const toolsAt = version < 13 ? turns.findLastIndex(isUser) : turns.findIndex(isUser);
      const writer = new Writer(version, controlId, budget);
      writer.control('<s>');
      turns.forEach((turn, at) => {
        if (at === toolsAt && conversation.tools?.length) writer.tools(conversation.tools);
        if (at === toolsAt && settings) writer.settings(settings);
        if (turn.role === 'user') writer.user(turn, at === toolsAt ? systemPrompt : '');
        else if (turn.role !== 'assistant') writer[turn.role](turn);
        else {
          checkAssistant(turn, version);
          writer.assistant(turn);
          // An assistant's turn is last only if it is to be continued.
          if (at < turns.length - 1) writer.control('</s>');
        }
      });
      return writer.segments;
    },
  };
};

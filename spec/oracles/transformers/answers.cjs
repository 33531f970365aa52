/** A model's answers, in the shape in which record.py writes vLLM's. A refused chat has null for its ids. */
exports.answersOf = async (model, { prompts, chat }) => {
  const ofChat = model.tokenizeChat({ messages: chat }).then(
    ({ tokens }) => tokens,
    () => null,
  );
  const encoded = await Promise.all([...prompts.map((prompt) => model.encode(prompt)), ofChat]);
  const ids = encoded.map((tokens) => tokens && [...tokens]);
  return { length: model.maxModelLen, ids, texts: await Promise.all(ids.map((tokens) => model.decode(tokens ?? []))) };
};

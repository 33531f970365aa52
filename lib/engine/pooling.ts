/** How a model's server prepares texts for embedding and scoring. */
export interface Pooling {
  /** A cross-encoder takes a query and a document as a pair, and an embedding model takes each by itself. */
  scoring: 'pair' | 'apart' | 'prompt';
  /** Whether a text by itself is put in lower case first, as Sentence Transformers can ask. */
  lowerCase: boolean;
}

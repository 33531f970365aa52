/** A picture that vLLM refuses too. The message continues "a picture that …". */
export class BadPicture extends Error {}

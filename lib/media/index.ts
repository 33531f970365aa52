export { FAMILIES, type FamilyName } from './families';
export { MAX_PICTURES, type PictureConfig, PictureProcessor } from './processor';
export { type Expansion, join, type PictureRange, splice } from './splice';

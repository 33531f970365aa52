export { deepseekV4 } from './v4';
export { deepseekV32 } from './v32';
export { deepseekV41 } from './v41';

import { tokenizeRouter } from 'tokenize-router';
import check from './check.cjs';

await check(tokenizeRouter, JSON.parse(process.argv[2]));

import { type Question, suggest } from './search';

addEventListener('message', ({ data }: MessageEvent<Question>) => postMessage(suggest(data)));

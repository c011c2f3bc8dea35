export { choicesOnPage, htmlBatch } from './rows';
export { intendSubmit } from './submit';

/* global document */
import * as monaco from 'monaco-editor/editor/editor.api.js';

const uri = monaco.Uri.parse('file:///notes.txt');
monaco.editor.create(document.querySelector('#app'), { model: monaco.editor.createModel('Notes', 'plaintext', uri) });
// Monaco's own code throws, because the address is taken.
globalThis.openAgain = () => setTimeout(() => monaco.editor.createModel('', 'plaintext', uri));

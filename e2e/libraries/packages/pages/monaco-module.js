/* global document, window */
import { editor } from 'monaco-editor/editor/editor.api.js';

const instance = editor.create(document.querySelector('#app'), { value: window.initialText });

window.modelText = () => instance.getValue();

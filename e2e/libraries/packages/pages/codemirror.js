/* global document, window */
import { basicSetup, EditorView } from 'codemirror';

const view = new EditorView({
  parent: document.querySelector('#app'),
  doc: window.initialText,
  extensions: [basicSetup, EditorView.theme({ '&': { height: '300px' } })],
});

window.modelText = () => view.state.doc.toString();

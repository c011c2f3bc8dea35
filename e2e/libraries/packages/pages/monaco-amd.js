/* global document, window */
const loader = Object.assign(document.createElement('script'), { src: '/vs/loader.js' });
await new Promise((resolve) => document.head.appendChild(loader).addEventListener('load', resolve));
window.require.config({ paths: { vs: '/vs' } });
await new Promise((resolve) => window.require(['vs/editor/editor.main'], resolve));

const instance = window.monaco.editor.create(document.querySelector('#app'), { value: window.initialText });

window.modelText = () => instance.getValue();

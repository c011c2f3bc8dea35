/* global document, window */
import { registerRichText } from '@lexical/rich-text';
import { $createParagraphNode, $getRoot, createEditor } from 'lexical';

const root = Object.assign(document.querySelector('#app'), {
  contentEditable: 'true',
  role: 'textbox',
  ariaLabel: 'Story',
});
const editor = createEditor();
editor.setRootElement(root);
registerRichText(editor);
editor.update(() => $getRoot().append($createParagraphNode()));

window.modelText = () =>
  editor.read(() =>
    $getRoot()
      .getChildren()
      .map((block) => block.getTextContent())
      .join('\n'),
  );

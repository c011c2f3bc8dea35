/* global document */
import 'zone.js';

const app = document.querySelector('#app');
app.innerHTML = '<button>Load</button><p>Idle</p>';
app.firstChild.onclick = () =>
  fetch('/data')
    .then((response) => response.json())
    .then((text) => (app.lastChild.textContent = text));

/* global document, report */
import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Order() {
  const [city, setCity] = useState('Oslo');
  const [day, setDay] = useState('');
  const [size, setSize] = useState('s');
  const [renders, setRenders] = useState(0);
  const bind = (label, value, set) => ({ 'aria-label': label, value, onChange: (event) => set(event.target.value) });
  return h(
    'main',
    null,
    h('input', bind('City', city, setCity)),
    h('input', { type: 'date', ...bind('Day', day, setDay) }),
    h(
      'select',
      bind('Size', size, setSize),
      h('option', { value: 's' }, 'Small'),
      h('option', { value: 'l' }, 'Large'),
    ),
    h('button', { onClick: () => setRenders(renders + 1) }, 'Render'),
    h('button', { onClick: () => report({ city, day, size, renders }) }, 'Print'),
  );
}

createRoot(document.querySelector('#app')).render(h(Order));

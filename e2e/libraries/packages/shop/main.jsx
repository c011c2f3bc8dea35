import { createRoot } from 'react-dom/client';
import { App } from './app.jsx';

console.info('Corner shop 2.4.1');
createRoot(document.querySelector('#app')).render(<App />);

import type { BenchPage } from './serve';

export const COMPARED_SIZE = 50_000;
export const SCALING_SIZES = [5000, 50_000, 500_000];

const ELEMENTS_PER_ROW = 10;
const CITIES = ['Oslo', 'Lima', 'Accra', 'Hanoi', 'Quito', 'Perth', 'Turin'];

function orderRow(number: number) {
  const cells = [
    `<input type="checkbox" id="order-${number}" aria-label="Pick ${number}">`,
    `<a href="/orders/${number}">Order ${number}</a>`,
    CITIES[number % CITIES.length],
    `${(number % 9) + 1} boxes`,
    `$${(number * 37) % 1000}.50`,
    '<button>Track</button>',
  ];
  return `<tr><td>${cells.join('</td><td>')}</td></tr>`;
}

/** A table of orders. `sought` is the number of one near its end. */
export function ordersPage(elements: number): BenchPage & { sought: number } {
  const rows = elements / ELEMENTS_PER_ROW;
  return {
    name: `${elements.toLocaleString('en')} elements`,
    path: '/orders',
    html: () =>
      `<!doctype html><title>Orders</title><h1>Orders</h1><table style="table-layout: fixed; width: 900px">` +
      `${Array.from({ length: rows }, (_, index) => orderRow(index + 1)).join('')}</table>`,
    firstWords: 'Order 1',
    lastWords: `Order ${rows}`,
    sought: rows - 7,
  };
}

/** Submitting keeps the form's values in `sent`, and puts a confirmation in the form's place. */
export const CONTACT_FORM: BenchPage = {
  name: 'form',
  path: '/',
  html: () => `<!doctype html><title>Contact</title><h1>Contact</h1>
<form style="display: grid; gap: 8px; width: 300px">
  <label>Name <input name="name" required></label>
  <label>Email <input name="email" type="email" required></label>
  <label>Company <input name="company"></label>
  <label>City <input name="city"></label>
  <label>Topic <select name="topic"><option>Sales</option><option>Support</option><option>Press</option></select></label>
  <label>Message <textarea name="message"></textarea></label>
  <button>Send</button>
</form>
<script>
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    window.sent = Object.fromEntries(new FormData(event.target));
    event.target.replaceWith(Object.assign(document.createElement('p'), { textContent: 'Thank you, ' + sent.name }));
  };
</script>`,
  firstWords: 'Contact',
  lastWords: 'Send',
};

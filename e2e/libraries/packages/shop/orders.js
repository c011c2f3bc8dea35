import { api } from './api.js';
import { totalOf } from './pricing.js';

export async function placeOrder(lines) {
  const { days } = await api.get('/api/shipping');
  if (days > 5) console.warn('Shipping is slow:', days, 'days');
  const order = await api.post('/api/orders', { products: lines.map(({ id }) => id), total: totalOf(lines) });
  return `Order ${order.number} is on its way`;
}

import { api } from './api.js';

export async function saveForLater(lines) {
  const { items, capacity } = await api.get('/api/wishlist');
  if (items.length + lines.length > capacity) throw new RangeError(`The wishlist holds only ${capacity} items`);
  await api.post('/api/wishlist', { add: lines.map(({ id }) => id) });
  return 'Saved';
}

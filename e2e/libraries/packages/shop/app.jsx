import { useEffect, useState } from 'react';
import { api } from './api.js';
import { Cart } from './cart.jsx';
import { Catalog } from './catalog.jsx';
import { Promotion } from './promotion.jsx';
import { Suggestions } from './suggestions.jsx';

export function App() {
  const [products, setProducts] = useState();
  const [lines, setLines] = useState([]);

  useEffect(() => {
    api.get('/api/account').then(({ name }) => console.log('Signed in as', name));
    api.get('/api/products').then((found) => {
      console.log('Loaded %d products', found.length);
      setProducts(found);
    });
  }, []);

  async function add(product) {
    await api.post('/api/cart', { product: product.id });
    console.debug('Added to the cart', { id: product.id, price: product.price });
    setLines((old) => [...old, product]);
  }

  if (!products) return <p>Loading</p>;
  return (
    <>
      <h1>Corner shop</h1>
      <Promotion />
      <Catalog products={products} onAdd={add} />
      <Cart lines={lines} />
      <Suggestions products={products} />
    </>
  );
}

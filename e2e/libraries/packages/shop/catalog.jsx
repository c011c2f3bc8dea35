import { money } from './pricing.js';

export function Catalog({ products, onAdd }) {
  return (
    <ul id="product-grid" style={{ height: 300 }}>
      {products.map((product) => (
        <li key={product.id}>
          {product.name}, {money(product.price)} <button onClick={() => onAdd(product)}>Add {product.name}</button>
        </li>
      ))}
    </ul>
  );
}

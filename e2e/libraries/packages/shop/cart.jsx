import { useState } from 'react';
import { placeOrder } from './orders.js';
import { discounted, money, totalOf } from './pricing.js';
import { saveForLater } from './wishlist.js';

export function Cart({ lines }) {
  const [notice, setNotice] = useState('');

  function applyCoupon() {
    console.log('Applying a coupon');
    setNotice(`Now ${money(discounted(lines, 'SPRING'))}`);
  }

  function checkOut() {
    placeOrder(lines).then(setNotice, () => setNotice('Something went wrong'));
  }

  return (
    <aside>
      <p>
        {lines.length} in the cart, {money(totalOf(lines))}
      </p>
      <button onClick={applyCoupon}>Apply coupon</button>
      <button onClick={() => saveForLater(lines).then(setNotice)}>Save for later</button>
      <button onClick={checkOut}>Check out</button>
      <p role="status">{notice}</p>
    </aside>
  );
}

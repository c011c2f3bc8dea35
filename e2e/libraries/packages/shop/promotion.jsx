import { useEffect, useState } from 'react';
import { api } from './api.js';

/** It keeps no room for itself, and is asked for only when the rest has been painted. */
export function Promotion() {
  const [offer, setOffer] = useState();
  useEffect(() => {
    requestAnimationFrame(() => requestAnimationFrame(() => api.get('/api/promotion').then(setOffer)));
  }, []);
  return offer && <div style={{ height: 240, background: 'gold' }}>{offer.text}</div>;
}

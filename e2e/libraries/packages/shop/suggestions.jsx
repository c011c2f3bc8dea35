import { useEffect, useState } from 'react';
import { bestMatch } from './ranking.js';

export function Suggestions({ products }) {
  const [isOn, setOn] = useState(false);
  const [best, setBest] = useState();

  useEffect(() => {
    if (!isOn) return;
    const timer = setInterval(() => setBest(bestMatch(products)), 200);
    return () => clearInterval(timer);
  }, [isOn, products]);

  return (
    <footer>
      <button onClick={() => setOn(!isOn)}>{isOn ? 'Stop suggesting' : 'Suggest'}</button>
      {best && <p>You may like {best.name}</p>}
    </footer>
  );
}

const COUPONS = { WELCOME: { rule: { percentOff: 10 } }, SPRING: { rules: [{ percentOff: 15 }] } };

export function money(cents) {
  return `€${(cents / 100).toFixed(2)}`;
}

export function totalOf(lines) {
  return lines.reduce((sum, { price }) => sum + price, 0);
}

export function discounted(lines, code) {
  const coupon = COUPONS[code];
  const share = 1 - coupon.rule.percentOff / 100;
  return Math.round(totalOf(lines) * share);
}

/** Names come from files and metrics. Without control characters they cannot move the cursor or change colours. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function dollars(amount: number): string {
  const digits = Math.abs(amount)
    .toFixed(2)
    .replace(/\B(?=(?:\d{3})+\.)/g, ',');
  return `${amount < 0 && digits !== '0.00' ? '-' : ''}$${digits}`;
}

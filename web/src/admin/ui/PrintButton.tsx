import { Printer } from 'lucide-react';

export function PrintButton() {
  return (
    <button type="button" className="button" onClick={() => print()}>
      <Printer />
      Print
    </button>
  );
}

import { Search } from 'lucide-react';

interface Props<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function SearchBox({ label, value, onChange, maxLength = 200 }: Props<string> & { maxLength?: number }) {
  return (
    <div className="search-box">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={maxLength}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

export function Choice({
  label,
  value,
  onChange,
  all,
  options,
  name = String,
}: Props<string> & { all: string; options: readonly string[]; name?: (option: string) => string }) {
  // A value from the URL shows even when it is no option, so that it can be seen and cleared.
  const shown = value && !options.includes(value) ? [value, ...options] : options;
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
      <option value="">{all}</option>
      {shown.map((option) => (
        <option key={option} value={option}>
          {name(option)}
        </option>
      ))}
    </select>
  );
}

export function Check({ label, value, onChange }: Props<boolean>) {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

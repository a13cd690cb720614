interface Props<T extends string> {
  legend: string;
  name: string;
  options: readonly T[];
  label: (option: T) => string;
  initial?: readonly T[];
  /** In two columns. */
  paired?: boolean;
}

/** Check boxes under one name, which a form reads with `ticked`. */
export function Boxes<T extends string>({ legend, name, options, label, initial = [], paired }: Props<T>) {
  return (
    <fieldset className={paired ? 'boxes paired' : 'boxes'} data-field={name}>
      <legend>{legend}</legend>
      {options.map((option) => (
        <label key={option} className="check">
          <input type="checkbox" name={name} value={option} defaultChecked={initial.includes(option)} />
          {label(option)}
        </label>
      ))}
    </fieldset>
  );
}

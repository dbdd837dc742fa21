import Select from "react-select";
import { cityOptions } from "./shared/data.js";
import { render, useReported } from "./shared/react.jsx";

function Field({ name, initial, ...props }) {
  const [value, setValue] = useReported(name, initial);
  const chosen = cityOptions.filter((option) => [value].flat().includes(option.value));
  const change = (choice) => setValue(props.isMulti ? choice.map((option) => option.value) : choice.value);
  return (
    <div style={{ marginBottom: 20 }}>
      <label htmlFor={name}>{name}</label>
      <Select inputId={name} options={cityOptions} value={chosen} onChange={change} {...props} />
    </div>
  );
}

render(() => (
  <>
    <Field name="Origin" initial="Accra" isSearchable={false} />
    <Field name="Destination" initial={null} />
    <Field name="Stops" initial={["Amman"]} isMulti />
  </>
));

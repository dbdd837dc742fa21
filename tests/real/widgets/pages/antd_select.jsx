import { Form, Select } from "antd";
import { cityOptions } from "./shared/data.js";
import { render, useReported } from "./shared/react.jsx";

const offices = [
  {
    label: "Oregon",
    options: [
      { value: "portland-or", label: "Portland" },
      { value: "salem", label: "Salem" },
    ],
  },
  {
    label: "Maine",
    options: [
      { value: "portland-me", label: "Portland" },
      { value: "bangor", label: "Bangor" },
    ],
  },
];

function Field({ name, initial, ...props }) {
  const [value, setValue] = useReported(name, initial);
  return (
    <Form.Item label={name} htmlFor={name}>
      <Select id={name} value={value} onChange={setValue} options={cityOptions} {...props} />
    </Form.Item>
  );
}

render(() => (
  <Form layout="vertical">
    <Field name="Origin" initial="Accra" />
    <Field name="Destination" initial={null} showSearch />
    <Field name="Stops" initial={["Amman"]} mode="multiple" />
    <Field name="Office" initial={null} options={offices} />
  </Form>
));

import { parseDate } from "@internationalized/date";
import { DateField, DateInput, DateSegment, Label } from "react-aria-components";
import { render, useReported } from "./shared/react.jsx";

function Day({ name, initial }) {
  const [, setDay] = useReported(name, initial);
  return (
    <DateField defaultValue={initial && parseDate(initial)} onChange={(day) => setDay(day && day.toString())}>
      <Label>{name}</Label>
      <DateInput style={{ width: 200, padding: 8, border: "1px solid #999" }}>
        {(segment) => <DateSegment segment={segment} />}
      </DateInput>
    </DateField>
  );
}

render(() => (
  <>
    <Day name="Arrival" initial="2031-03-14" />
    <Day name="Departure" initial={null} />
  </>
));

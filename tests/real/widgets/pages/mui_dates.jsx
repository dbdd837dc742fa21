import { Stack } from "@mui/material";
import { DatePicker, LocalizationProvider, TimePicker } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import dayjs from "dayjs";
import { useState } from "react";
import { render, useReported } from "./shared/react.jsx";

function Field({ Picker, label, initial, format }) {
  const [value, setValue] = useState(initial && dayjs(initial));
  const [, setReported] = useReported(label, value?.format(format) ?? null);
  const change = (next) => {
    setValue(next);
    setReported(next?.format(format) ?? null);
  };
  // A browser without a mouse would get the pickers for phones.
  return <Picker label={label} value={value} onChange={change} desktopModeMediaQuery="@media (min-width: 720px)" />;
}

render(() => (
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <Stack spacing={3} sx={{ width: 300 }}>
      <Field Picker={DatePicker} label="Arrival" initial="2031-03-14" format="YYYY-MM-DD" />
      <Field Picker={DatePicker} label="Departure" initial={null} format="YYYY-MM-DD" />
      <Field Picker={TimePicker} label="Pickup" initial="2031-03-14T09:30" format="HH:mm" />
    </Stack>
  </LocalizationProvider>
));

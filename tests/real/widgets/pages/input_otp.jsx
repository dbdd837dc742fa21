import { OTPInput } from "input-otp";
import { render, useReported } from "./shared/react.jsx";

const box = { display: "inline-block", width: 40, height: 40, border: "1px solid", verticalAlign: "top" };
const boxes = ({ slots }) =>
  slots.map((slot, place) => (
    <span key={place} style={box}>
      {slot.char}
    </span>
  ));

render(() => {
  const [code, setCode] = useReported("Code", "");
  return <OTPInput aria-label="Code" maxLength={6} value={code} onChange={setCode} render={boxes} />;
});

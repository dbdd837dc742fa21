import IMask from "imask";
import { main, report, show } from "./shared/page.js";

show(`<p><label>Phone <input value="2025550100"></label></p><p><label>Amount <input value="75"></label></p>`);
const [phoneField, amountField] = main.querySelectorAll("input");
const phone = IMask(phoneField, { mask: "(000) 000-0000", lazy: false });
const amount = IMask(amountField, { mask: Number, radix: ".", thousandsSeparator: "," });
report(() => ({ Phone: phone.unmaskedValue, Amount: amount.unmaskedValue }));

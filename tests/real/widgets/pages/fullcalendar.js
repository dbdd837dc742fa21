import { Calendar } from "fullcalendar";
import dayGrid from "fullcalendar/daygrid";
import interaction from "fullcalendar/interaction";
import "fullcalendar/skeleton.css";
import classic from "fullcalendar/themes/classic";
import "fullcalendar/themes/classic/palette.css";
import "fullcalendar/themes/classic/theme.css";
import { main, report } from "./shared/page.js";

const calendar = new Calendar(main, {
  plugins: [dayGrid, interaction, classic],
  initialView: "dayGridMonth",
  initialDate: "2031-03-01",
  height: 560,
  editable: true,
  events: [
    { title: "Audit", start: "2031-03-04" },
    { title: "Launch", start: "2031-03-20" },
  ],
});
calendar.render();
report(() => calendar.getEvents().map((event) => [event.title, event.startStr]));

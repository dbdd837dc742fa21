import $ from "jquery";
import addSelect2 from "select2";
import "select2/dist/css/select2.css";
import { cities } from "./shared/data.js";
import { report, show } from "./shared/page.js";

addSelect2(window, $);
const options = cities.map((city) => `<option>${city}</option>`).join("");
show(`<p><label for="origin">Origin</label> <select id="origin">${options}</select></p>
  <p><label for="stops">Stops</label> <select id="stops" multiple>${options}</select></p>`);
$("#stops").val(["Amman"]);
$("select").select2({ width: "300px" });
report(() => ({ Origin: $("#origin").val(), Stops: $("#stops").val() }));

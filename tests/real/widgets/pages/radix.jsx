import { DropdownMenu, Select, Slider, unstable_OneTimePasswordField as Code } from "radix-ui";
import { cities } from "./shared/data.js";
import { render, useReported } from "./shared/react.jsx";

const popup = { background: "white", border: "1px solid", padding: 8 };

function Origin() {
  const [origin, setOrigin] = useReported("Origin", "Accra");
  return (
    <Select.Root value={origin} onValueChange={setOrigin}>
      <Select.Trigger aria-label="Origin">
        <Select.Value />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content style={popup}>
          <Select.Viewport>
            {cities.map((city) => (
              <Select.Item key={city} value={city}>
                <Select.ItemText>{city}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

function Export() {
  const [, setFormat] = useReported("Export", null);
  return (
    <DropdownMenu.Root>
      <DropdownMenu.Trigger>More</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content style={popup}>
          <DropdownMenu.Item>Rename</DropdownMenu.Item>
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger>Export</DropdownMenu.SubTrigger>
            <DropdownMenu.Portal>
              <DropdownMenu.SubContent style={popup}>
                {["PDF", "CSV"].map((format) => (
                  <DropdownMenu.Item key={format} onSelect={() => setFormat(format)}>
                    {format}
                  </DropdownMenu.Item>
                ))}
              </DropdownMenu.SubContent>
            </DropdownMenu.Portal>
          </DropdownMenu.Sub>
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

function Volume() {
  const [volume, setVolume] = useReported("Volume", 30);
  return (
    <Slider.Root
      value={[volume]}
      onValueChange={([value]) => setVolume(value)}
      style={{ position: "relative", display: "flex", height: 20 }}
    >
      <Slider.Track style={{ flexGrow: 1, background: "#ccc" }} />
      <Slider.Thumb aria-label="Volume" style={{ display: "block", width: 20, height: 20, background: "navy" }} />
    </Slider.Root>
  );
}

function Boxes() {
  const [code, setCode] = useReported("Code", "");
  return (
    <Code.Root value={code} onValueChange={setCode}>
      {[0, 1, 2, 3, 4, 5].map((place) => (
        <Code.Input key={place} style={{ width: 30 }} />
      ))}
    </Code.Root>
  );
}

render(() => (
  <div style={{ display: "grid", gap: 30, width: 300 }}>
    <Origin />
    <Export />
    <Volume />
    <Boxes />
  </div>
));

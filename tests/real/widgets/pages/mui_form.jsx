import { Autocomplete, MenuItem, Slider, Stack, TextField } from "@mui/material";
import { cities } from "./shared/data.js";
import { render, useReported } from "./shared/react.jsx";

render(() => {
  const [origin, setOrigin] = useReported("Origin", "Accra");
  const [destination, setDestination] = useReported("Destination", null);
  const [volume, setVolume] = useReported("Volume", 30);
  const [price, setPrice] = useReported("Price", [20, 80]);
  return (
    <Stack spacing={3}>
      <TextField select label="Origin" value={origin} onChange={(event) => setOrigin(event.target.value)}>
        {cities.map((city) => (
          <MenuItem key={city} value={city}>
            {city}
          </MenuItem>
        ))}
      </TextField>
      <Autocomplete
        options={cities}
        value={destination}
        onChange={(_, city) => setDestination(city)}
        renderInput={(field) => <TextField {...field} label="Destination" />}
      />
      <Slider aria-label="Volume" value={volume} onChange={(_, value) => setVolume(value)} />
      <Slider
        getAriaLabel={(thumb) => (thumb ? "Highest price" : "Lowest price")}
        value={price}
        onChange={(_, value) => setPrice(value)}
      />
    </Stack>
  );
});

import { DndContext, useDraggable, useDroppable } from "@dnd-kit/core";
import { CSS } from "@dnd-kit/utilities";
import { render, useReported } from "./shared/react.jsx";

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useDraggable({ id });
  return (
    <li ref={setNodeRef} style={{ transform: CSS.Translate.toString(transform) }} {...attributes} {...listeners}>
      {id}
    </li>
  );
}

function Column({ id, places }) {
  const cards = Object.keys(places).filter((card) => places[card] === id);
  return (
    <ul ref={useDroppable({ id }).setNodeRef} className="cards" aria-label={id}>
      {cards.map((card) => (
        <Card key={card} id={card} />
      ))}
    </ul>
  );
}

render(() => {
  const [places, setPlaces] = useReported("places", { Plan: "Open", Design: "Open", Build: "Open", Kickoff: "Closed" });
  return (
    <DndContext onDragEnd={({ active, over }) => over && setPlaces({ ...places, [active.id]: over.id })}>
      <Column id="Open" places={places} />
      <Column id="Closed" places={places} />
    </DndContext>
  );
});

import { closestCenter, DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { chores } from "./shared/data.js";
import { query } from "./shared/page.js";
import { render, useReported } from "./shared/react.jsx";

function Card({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { transform: CSS.Transform.toString(transform), transition };
  return (
    <li ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {id}
    </li>
  );
}

render(() => {
  const [order, setOrder] = useReported("order", chores);
  const activationConstraint = query.has("distance") ? { distance: 8 } : undefined;
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint }));
  const drop = ({ active, over }) =>
    over && setOrder(arrayMove(order, order.indexOf(active.id), order.indexOf(over.id)));
  return (
    <DndContext sensors={sensors} collisionDetection={closestCenter} onDragEnd={drop}>
      <SortableContext items={order} strategy={verticalListSortingStrategy}>
        <ul className="cards">
          {order.map((id) => (
            <Card key={id} id={id} />
          ))}
        </ul>
      </SortableContext>
    </DndContext>
  );
});

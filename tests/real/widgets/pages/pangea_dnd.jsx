import { DragDropContext, Draggable, Droppable } from "@hello-pangea/dnd";
import { chores } from "./shared/data.js";
import { render, useReported } from "./shared/react.jsx";

function Card({ name, index }) {
  return (
    <Draggable draggableId={name} index={index}>
      {({ innerRef, draggableProps, dragHandleProps }) => (
        <li ref={innerRef} {...draggableProps} {...dragHandleProps}>
          {name}
        </li>
      )}
    </Draggable>
  );
}

render(() => {
  const [lists, setLists] = useReported("lists", [chores, ["Kickoff", "Budget"]]);
  const drop = ({ source, destination }) => {
    if (!destination) return;
    const moved = structuredClone(lists);
    moved[destination.droppableId].splice(destination.index, 0, ...moved[source.droppableId].splice(source.index, 1));
    setLists(moved);
  };
  return (
    <DragDropContext onDragEnd={drop}>
      {lists.map((names, list) => (
        <Droppable key={list} droppableId={String(list)}>
          {({ innerRef, droppableProps, placeholder }) => (
            <ul className="cards" ref={innerRef} {...droppableProps}>
              {names.map((name, index) => (
                <Card key={name} name={name} index={index} />
              ))}
              {placeholder}
            </ul>
          )}
        </Droppable>
      ))}
    </DragDropContext>
  );
});

import { Tree } from "antd";
import { render, useReported } from "./shared/react.jsx";

const node = (title, ...children) => ({ title, key: title, children });
const places = [node("Europe", node("Lisbon"), node("Oslo")), node("Africa", node("Accra"), node("Dakar"))];

render(() => {
  const [checked, setChecked] = useReported("checked", []);
  const [expanded, setExpanded] = useReported("expanded", ["Europe"]);
  return (
    <Tree
      checkable
      treeData={places}
      checkedKeys={checked}
      onCheck={setChecked}
      expandedKeys={expanded}
      onExpand={setExpanded}
    />
  );
});

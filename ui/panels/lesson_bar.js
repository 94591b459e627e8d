/** Tells ui/shell/with-lesson.css how much room the lesson's bar takes from the player. */
export default ({ parentElement }) => {
  const bar = parentElement.closest(".st-key-lesson");
  const observer = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--bl-lesson", `${bar.offsetHeight}px`);
  });
  observer.observe(bar);
  return () => observer.disconnect();
};

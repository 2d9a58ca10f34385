// Sending an offer takes its roll off the list, typed answer and all. So once an answer is typed, the offer joins it instead.
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".add-offer")) return;
  const offer = target.form.elements;
  const answer = target.closest(".asked").querySelector(".replying").elements;
  if (!answer.text.value.includes(offer.text.value)) answer.text.value = `${offer.text.value}\n\n${answer.text.value}`;
  if (answer.subject) answer.subject.value = offer.subject.value;
  answer.text.focus();
});

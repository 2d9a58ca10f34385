// Tells the server the reader's time zone, for the log's date filter and its downloads.
(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;

  function inTimeZone(address) {
    const url = new URL(address);
    url.searchParams.set("zone", zone);
    return url.href;
  }

  for (const input of document.querySelectorAll('input[name="zone"]')) input.value = zone;
  for (const link of document.querySelectorAll("a[data-in-time-zone]")) link.href = inTimeZone(link.href);

  // A search by date that was shared from another zone is made again, so that the page and its downloads agree.
  const asked = new URLSearchParams(location.search);
  if ((asked.get("first_day") || asked.get("last_day")) && asked.get("zone") !== zone) {
    location.replace(inTimeZone(location.href));
  }
})();

@param org.tracts.pages.HtmlPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${page.title()} · Tracts</title>
@template.style()
${page.head()}</head>
<body>
<header>
  <p class="brand">Tracts report</p>
  <h1>${page.heading()}</h1>
</header>
<nav aria-label="Sections">${page.links()}</nav>
<main>${page.main()}</main>
<footer class="muted">${page.footer()}</footer>
</body>
</html>

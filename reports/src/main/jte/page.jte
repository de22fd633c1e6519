@import oddsmith.engine.Version
@import oddsmith.reports.drawing.Lettering
@import oddsmith.reports.model.Anchors
@import oddsmith.reports.model.Element
@import oddsmith.reports.model.Document
@import oddsmith.reports.model.Exhibit
@import oddsmith.reports.model.Section
@param Document document
@param Anchors anchors
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="generator" content="Oddsmith ${Version.NUMBER}">
<link rel="icon" href="data:,">
<title>${Lettering.clean(document.title())}: ${document.kind()}</title>
@template.style()
</head>
<body>
<header>
<p class="kind">${document.kind()}</p>
<h1>${Lettering.clean(document.title())}</h1>
@for(Element element : document.opening())
@template.element(element, document.title(), anchors)@endfor</header>
<main>
@for(Section section : document.sections())
<section id="${anchors.of(section)}">
<h2>${Lettering.clean(section.title())}</h2>
@for(Element element : section.elements())
@template.element(element, section.title(), anchors)@if(section == document.sections().get(0) && element == section.elements().get(0) && document.borrowedExhibit().isPresent())@template.picture(document.borrowedExhibit().get(), anchors)@endif@endfor</section>
@if(section == document.sections().get(0))
<nav aria-label="Contents">
<h2>Contents</h2>
<ol>
@for(Section listed : document.sections().subList(1, document.sections().size()))
<li><a href="#${anchors.of(listed)}">${Lettering.clean(listed.title())}</a>
@if(!listed.exhibits().isEmpty())
<ul>
@for(Exhibit exhibit : listed.exhibits())
<li><a href="#${anchors.of(exhibit)}">${exhibit.title()}</a></li>
@endfor
</ul>
@endif
</li>
@endfor
</ol>
</nav>
@endif
@endfor
</main>
<footer class="small files">For a forum post: <a href="report.md">Markdown</a> <a href="report.bbcode.txt">BBCode</a></footer>
</body>
</html>

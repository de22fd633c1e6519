Oddsmith's jar holds all or part of these libraries.

The folder named after a library has the licence and notice files that it comes with, which also
cover the fonts and other works inside it. Apache-2.0.txt serves for those that come with none.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}  ${entry.getValue()?join(", ")}
</#list>

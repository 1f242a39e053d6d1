target/
.spaf/
.idea/
*.iml
.vscode/
.classpath
.project
.settings/

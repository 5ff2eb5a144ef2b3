feeds:
  Private:
    publish: false
fetch:
  first_import: 6
  host_delay: 0
llm:
  api: http://blog.example/v1
  max_per_run: 0
  model: small
rules:
- do:
  - tag: 数据库
  - summarise
  - notify: team
  match:
    text: 哈希
sinks:
  team:
    type: webhook
    url: http://blog.example/hook
site:
  timezone: Asia/Shanghai
  title: Frozen

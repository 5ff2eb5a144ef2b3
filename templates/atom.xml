<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title>{{ site.title }}</title>
  <updated>{{ updated | iso }}</updated>
  <link rel="self" href="{{ top }}atom.xml"/>
  <link rel="alternate" href="{{ top or './' }}"/>
  <generator>feedkeep</generator>
  {% for item in items %}
  {% set article = item.article %}
  <entry{% if article.lang %} xml:lang="{{ article.lang }}"{% endif %}>
    <id>{{ item.id }}</id>
    <title>{{ article.title }}</title>
    <link rel="alternate" href="{{ item.page }}"/>
    {% if article.url %}
    <link rel="via" href="{{ article.url }}"/>
    {% endif %}
    {% if article.enclosure %}
    <link rel="enclosure" href="{{ article.enclosure.url }}"{% if article.enclosure.type %} type="{{ article.enclosure.type }}"{% endif %}/>
    {% endif %}
    <published>{{ article.listed_at | iso }}</published>
    <updated>{{ item.updated | iso }}</updated>
    <author><name>{{ article.author or article.source }}</name></author>
    {% for tag in article.tags %}
    <category term="{{ tag }}"/>
    {% endfor %}
    <summary>{{ article.summary }}</summary>
    <content type="html">{{ item.html }}</content>
  </entry>
  {% endfor %}
</feed>

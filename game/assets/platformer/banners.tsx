<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="banners" tilewidth="240" tileheight="48" tilecount="3" columns="1">
 <image source="banners.png" width="240" height="144"/>
 <tile id="0" type="title"/>
 <tile id="1" type="won"/>
 <tile id="2" type="lost"/>
</tileset>
